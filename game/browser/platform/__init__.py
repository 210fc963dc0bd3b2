"""What the browser offers, in the shapes that the rest asks for."""
