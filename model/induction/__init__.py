"""What is learned from the text alone: draft classes and the vectors of `blend`."""
