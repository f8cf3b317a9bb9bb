"""The demo. Installed, this package is `engine.demo`, so its files import each other relatively."""
