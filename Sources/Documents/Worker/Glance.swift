/// Lets an engine look at other pages than the one that it was asked for.
///
/// If such a page crashes or hangs the worker, the question is put again with that page avoided, so a bad page does
/// not cost its neighbours.
struct Glance {
    /// Bad pages around one page. After so many, it is given up too.
    static let mostAvoided: Int = 4
    /// Announced in place of a page.
    static let headwaySign: Int = -1

    var avoided: Set<Int> = []
    /// Is told the page that is being looked at, and then 0.
    var announce: (Int) -> Void = { _ in }

    /// Whether one more bad page would fail the question.
    var isExhausted: Bool { avoided.count >= Self.mostAvoided }

    /// Starts the time limit anew, in work that goes through a whole book.
    func reportHeadway() { announce(Self.headwaySign) }

    func at<Value>(page: Int, _ look: () -> Value?) -> Value? {
        guard !avoided.contains(page) else { return nil }
        announce(page)
        defer { announce(0) }
        return look()
    }

    /// For glances that are made during the one at `page`.
    func within(page: Int) -> Glance { Glance(avoided: avoided) { announce($0 == 0 ? page : $0) } }
}

extension Message {
    /// Where an answer has 0, and a failure 1.
    private static let glanceSign: Int = 2

    init(glanceAt page: Int) {
        self.init()
        add(Self.glanceSign)
        add(page)
    }

    /// Nil if it is an answer.
    var glancedPage: Int? {
        var fields = self
        return fields.takeNumber() == Self.glanceSign ? fields.takeNumber() : nil
    }
}
