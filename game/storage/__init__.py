"""What is kept on the device, and the order in which it is written."""
