"""Two learners from scikit-learn meet the same floor as everyone else.

Open the Adversary table on Assouad's cube. The tree gives each point that it has seen a leaf of its
own, so it is a majority vote, and lands on the floor on average. The neighbours listen to only five
examples, and stay above it. Neither gets below.

This file needs scikit-learn: pip install scikit-learn
"""

from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from explorer import from_sklearn

neighbours = from_sklearn(KNeighborsClassifier(n_neighbors=5))
tree = from_sklearn(DecisionTreeClassifier())
