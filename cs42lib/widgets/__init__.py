"""The frame and the controls that the apps share. Nothing here is a public name."""
