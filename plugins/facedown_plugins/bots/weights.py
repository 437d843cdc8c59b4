"""Every number by which a bot judges a position or shares out its work, with its reason."""

# What a position is worth, in units of one step toward an ending, such as one pair.

WIN_TOGETHER = 25.0  # more than any progress, so that no gain is worth a loss
LOSS_TOGETHER = 3  # times as much: a game that goes on is likelier won than lost, so do not gamble
STAKE = 2.5  # a win over rivals, times the usual gap between the sides at the end
RANKED_BESIDE_A_RACE = 0.3  # a ranking decides only the games in which nobody wins the race
TIE_BREAK = 0.1  # of the measure before it
WELCOME_END = 0.5  # where all can lose, for each step toward an ending that has a winner
NO_SCORE = 20  # a side without a value must not pass for the one with the lowest
KNOWN_TILE = 0.03  # so that it takes a free look, and draws rather than dawdle
TOKEN = 0.35  # gaining one, times what its ability brings. A flat sum made bots chase useless ones
ANY_USE = 0.06  # added to what an ability was seen to bring, as a few trials may miss its moment
SECRET = 0.13  # for a face-down tile in a collection, which rivals must remember
GOING_AGAIN = 0.3  # about what a turn brings. Without it, a bot throws a run away to stall
STAYING_IN = 2.0  # a side that is out gains nothing more in that round
TURNS_FORGONE = 2  # calling the last turns gives up so many turns like this one
VARIETY = 4.0  # where a table is to be cleared, the face of which most are left holds all up
UNLOCATED = 0.1  # and a tile that has yet to be found is a little more work
DISCOUNT = 0.93  # what a gain is worth one move later, so that it takes the shorter way
DETOUR = 0.05  # for each move on a map: of positions that are as good, the nearest comes first

# The chance of getting a tile that a side is waiting for.

REACH = ((0.4, 0.7), (0.72, 0.4))  # by [it plays next][the tile is locked]: a lock stops the next
REACH_TOGETHER = ((0.45, 0.45), (0.6, 0.25))  # partners do not take it away
REACH_UNSEEN = 0.14  # nobody knows where it lies

# Which move is tried first. What it does is left to the rules.

CURIOSITY = 0.05  # a tile that is not known comes before a known one that is of no use
BESIDE_AN_OPEN_TILE, BESIDE_A_KNOWN_TILE = 0.6, 0.4  # its partner: a set now, or one move later
DENIAL = 0.06  # the next side wants it, so taking it may beat a new tile
SHARED_NAME = 0.02  # it has a trait of an open tile, which some rule may reward

# Work, in plain moves tried. A share is of `effort`.

QUICK, THOROUGH = 130, 1000  # the usual `effort`, and that of `expert`
MOST_WORK = 5000  # for one move at an `effort` up to 1,000: about half a second
STUDY = 5000  # the same, once for a ruleset
FOR_A_LINE = 2  # a way to go on is about two moves long
FULL_WIDTH = 4  # so many moves share a choice's work; more are tried while some is left
FOR_AN_ABILITY = 5  # the fewest lines for its use: with one, a poor first try spoke for all
CRAMPED = 16  # with less for a choice, a search judges no better than the order above
FOR_LAST_MOVES = 8  # a share for a turn's last choice, where every move can be tried once
FOR_WORLDS = 3  # a share, where one imagined deal says little
FOR_A_WIN = 12  # the same, where a move seems to win, or calls the last turns, and that may be luck
FOR_TIES = 8  # a share to tell apart moves that the turn itself does not
FOR_A_PLAYOUT = 30  # moves. Where that is more than the share, random play tells nothing
FOR_A_ROUTE = 5  # a share to map where a marker can go
FOR_A_SET = 5  # the same for every way through the tiles that it knows
FOR_A_PUZZLE = 24  # the same for all positions, where neither chance nor a rival has a say
FOR_AN_OUTLOOK = 3  # a share to see what equal ways to build leave for the next turn
OUTLOOKS = 8  # so many ways, in so many imagined deals: more of either gained nothing
FOR_A_SURVEY = 6  # a share to find where hidden tiles are likely to lie
SURVEYED = 20  # the most imagined deals for that: 32 found them no sooner
COUNTED = 0.5  # the fewest, times the root of the effort: more gained nothing
SOLVING, OWN_TURN, WITH_THE_REPLY = 4, 9, 3.5  # `expert`'s shares, which take about equally long
BEFORE_PLAYOUTS, PLAYOUTS = 0.8, 1.2  # the same, where hands are hidden
CONTENDERS, PLAYED_OUT = 4, 6  # the moves that get that second look: more would get too little each
CLOSE = 0.4  # a move that is further behind is not saved by the reply
REPLY_LINES = 8  # enough for the next side to find a plain gain
FEW_REPLIES = 12  # moves. With more, those lines would miss the reply that matters
RIVALS_EFFORT = 16  # of each side in a playout: enough to take what is plain to see

# When a move has lost a race. See `race`.

FEWEST_WORLDS = 4  # fewer say nothing of how far results scatter
WORLDS_FOR_A_WIN = 12  # so that an even guess seldom passes for a sure one
DOUBT = 0.3  # one more difference of this size is assumed, as a rare loss may not have come up
ERRORS = 1.0  # the standard errors by which a move may yet be better than it seems
SURE = 2.0  # and those by which a playout must lead to overrule the search
SLACK = 2.0  # a gain of a win times this, divided by the effort, is not worth more work
AS_GOOD = 0.01  # values that are so near are a tie
A_GAIN = 0.25  # more than any of the small terms above, so the search has seen something
