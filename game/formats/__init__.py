"""Games to and from text. docs/formats.md lays out each format."""
