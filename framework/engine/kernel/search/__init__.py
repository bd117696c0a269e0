"""The two search loops, and what plug-ins see of them."""
