"""Maps from the Tiled editor. XML is first given the shape of the JSON format, so one reader serves both."""
