"""How many examples a learner needs, and what the theorems say of that number."""
