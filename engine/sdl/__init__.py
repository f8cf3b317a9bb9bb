"""The only importer of SDL. Owns every handle and the order they close in."""
