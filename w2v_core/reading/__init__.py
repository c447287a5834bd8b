"""Bytes to documents: plain text, office files, tables and archives."""
