"""The only code that touches the page: wiring, views, inputs and storage."""
