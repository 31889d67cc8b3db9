"""Campaigns on disk. The only package that imports TinyDB."""
