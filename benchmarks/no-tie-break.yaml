# The active-ability tie-break rewards an ability that is never used, so it is left out here.
extends: plains-walker
end:
  change:
    stacks: {winners: {most: pairs}}
