//! Sharing the work on many units between two cores.

/// With fewer units than this, a second thread costs more than it saves.
const WORTH_A_THREAD: usize = 150;

/// Does two jobs on so many units: at once where that pays and a thread can be had, or else in order.
pub(super) fn both<T: Send>(units: usize, first: impl FnOnce() -> T, second: impl Fn() -> T + Sync) -> [T; 2] {
    std::thread::scope(|scope| {
        let helper = (units >= WORTH_A_THREAD).then(|| std::thread::Builder::new().spawn_scoped(scope, &second));
        let first = first();
        match helper {
            Some(Ok(helper)) => [first, helper.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause))],
            _ => [first, second()],
        }
    })
}
