"""Checking one whole program, part by part."""
