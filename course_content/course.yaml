id: safe-rl
title: Safe reinforcement learning
