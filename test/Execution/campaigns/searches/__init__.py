"""Untidy searches of fixed sets, in C, C++ and IR."""
