"""Reads a photo of the table. NumPy, Pillow and onnxruntime are imported by the first photo, not before."""
