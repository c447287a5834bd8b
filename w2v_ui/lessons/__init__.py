"""The Lessons page: a question, a prediction, the experiment, the explanation."""
