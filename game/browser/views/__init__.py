"""The main screen. Views listen and draw; they decide nothing and write no saves."""
