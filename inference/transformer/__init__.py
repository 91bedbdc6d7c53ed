"""BERT and DeBERTa for reading only: quick to load, with no padding and the fastest kernels that the device has."""
