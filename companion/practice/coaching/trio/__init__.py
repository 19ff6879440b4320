"""The coach for Trio."""

from companion.practice.coaching.coach import Coach
from companion.practice.coaching.trio import critic, lessons, words

COACH = Coach(news=words.news, lessons=lessons.lessons, hint=words.hint, critic=critic.CRITIC)
