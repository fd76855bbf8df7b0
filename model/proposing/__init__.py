"""Finding the proposals that are most worth a reviewer's time."""
