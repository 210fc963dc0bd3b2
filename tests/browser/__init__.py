"""What only a browser can show. This is a package so that its tests can share one browser."""
