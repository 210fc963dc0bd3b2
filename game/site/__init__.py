"""Runs on the host only: builds the static site and serves it."""
