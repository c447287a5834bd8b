"""The parts that several pages draw."""
