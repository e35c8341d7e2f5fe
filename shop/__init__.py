"""The name, logo and colour of the shop that runs the hall."""
