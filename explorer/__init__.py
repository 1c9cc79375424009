"""PAC Explorer: see why learning needs as many examples as it does.

The command line and the session file are the public interface. The subpackages are internal.
"""

__version__ = "0.1.0"
