//! Series capture, in which one move may be a chain of steps.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[condition(
    "SeriesCapture",
    "A man who has captured without giving check may move again at once.",
    |setup, _| setup.apply_in_if(Scope::Captures(Change::Anything), Phase::Again, go_on),
)];

fn go_on(play: &mut Play<'_>) -> bool {
    if play.is_trial
        || !play.captor().is_some_and(|man| man.is_of(play.side))
        || play.view().enemy().is_check()
        || play.view().is_check()
    {
        return true;
    }
    let mut steps = Steps::new();
    play.view().steps_of(play.mover, &mut steps);
    let Some(&step) = steps.get(play.choose(steps.len() + 1)) else {
        return true;
    };
    play.step = step;
    play.run()
}
