"""The data folder. The only part of the engine that touches the disk."""
