"""Checking one function of a student's: its cases, the leads to a fault, and the report."""
