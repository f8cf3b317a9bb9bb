"""Pacers, timesteps and frame statistics. Time comes from the clock they are handed."""
