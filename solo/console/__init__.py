"""The front ends that draw no screen: plain lines, and JSON lines."""
