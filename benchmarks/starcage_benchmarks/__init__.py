"""The harness that compares engines. Private."""
