"""Quizzes for Moodle, Canvas and 学习通."""
