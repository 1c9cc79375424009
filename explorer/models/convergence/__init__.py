"""Uniform convergence and its failure: the evidence for Zhang's Theorem 2."""
