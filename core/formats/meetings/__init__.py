"""Transcripts as meeting, chat, subtitle and office programs save them."""
