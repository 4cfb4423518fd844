"""Reads a photo of the table. NumPy, Pillow and onnxruntime are imported by the first photo, not before."""

import os

# Importing onnxruntime otherwise writes a device id in the home folder, and queues a report to its maker.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
