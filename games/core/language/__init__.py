"""The card language: printed text becomes a program, which is run, and printed back as English."""
