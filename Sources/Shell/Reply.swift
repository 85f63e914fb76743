import Support
import Terminal

/// A command's result, which prints as text or as one JSON object.
struct Reply {
    /// Hands the object's bytes to the closure that it is given, in any number of parts.
    typealias JSONWriter = (([UInt8]) throws -> Void) throws -> Void

    let writeJSON: JSONWriter
    let show: (Console) throws -> Void
    /// False if part of the work failed. What went wrong has been reported already.
    var isComplete: Bool = true
    /// What the text would have said of a query that found nothing, for those who asked for JSON.
    var advice: () throws -> String? = { nil }
    /// Runs once the result has been printed, and says whether it went well.
    var afterwards: () throws -> Bool = { true }

    init(_ json: @autoclosure @escaping () throws -> JSON, show: @escaping (Console) throws -> Void) {
        self.init(writingJSON: { try $0(Array(json().text.utf8)) }, show: show)
    }

    init(_ json: @autoclosure @escaping () throws -> JSON, saying text: StyledText) {
        self.init(try json()) { try $0.say(text) }
    }

    /// For results too large to build as one JSON value.
    init(writingJSON: @escaping JSONWriter, show: @escaping (Console) throws -> Void) {
        writeJSON = writingJSON
        self.show = show
    }

    func advising(_ advice: @escaping () throws -> String?) -> Reply {
        var reply = self
        reply.advice = advice
        return reply
    }

    func complete(if isComplete: Bool) -> Reply {
        var reply = self
        reply.isComplete = isComplete
        return reply
    }
}
