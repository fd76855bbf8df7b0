"""What the panels show: plain functions from the model's values to tables and drawings."""
