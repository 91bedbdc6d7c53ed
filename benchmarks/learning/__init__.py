"""What retraining on corrections gains, and the states that it needs shipped."""
