"""The main screen and its input, for both interpreters. These modules import the browser's `js`."""
