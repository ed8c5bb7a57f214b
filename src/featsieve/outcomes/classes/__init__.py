"""Classes: a ridge logistic model, judged by its AUC."""
