"""The span parser, which proposes whole trees."""
