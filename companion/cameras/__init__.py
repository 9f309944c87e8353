"""Every source of frames behind one small protocol, `source.FrameSource`."""
