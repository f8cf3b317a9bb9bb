"""Swarm: a bullet-hell, with its patterns written as scripts."""
