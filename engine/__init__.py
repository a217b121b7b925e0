"""Everything Fourfold computes, draws and writes. No Qt."""

VERSION = "0.1.0"
PROJECT_SUFFIX = ".fourfold"
