"""What cards and chips look like."""
