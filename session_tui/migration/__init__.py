"""Bringing campaigns up from format 1. It is imported only when one is met."""
