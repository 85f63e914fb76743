import Support
import Terminal
import TextTools

/// A line that is typed at the foot of `browse`.
struct BrowserQuestion {
    /// What Tab makes of the line, or else what it could become.
    typealias Completion = (line: String?, choices: [String])

    let prompt: String
    /// What an answer looks like.
    let hint: String
    var line: TypedLine
    let complete: ((String) throws -> Completion)?

    init(_ prompt: String, hint: String, text: String = "", completing: ((String) throws -> Completion)? = nil) {
        self.prompt = prompt
        self.hint = hint
        line = TypedLine(text)
        complete = completing
    }

    /// For a line that ends in the start of one of `choices`.
    static func completion(of line: String, typed: Substring, among choices: [String]) -> Completion {
        let shared: String = Completer.sharedStart(of: choices, exactly: false)
        guard choices.count == 1 || shared.count > typed.count && shared.folded.hasPrefix(String(typed).folded) else {
            return (nil, choices)
        }
        return (line.dropLast(typed.count) + shared, [])
    }
}

extension Completer {
    /// As at the prompt, with `command` standing before the line.
    func complete(_ line: String, after command: String) -> BrowserQuestion.Completion {
        let found: LineEditor.Completions = complete(command + line)
        let kept: String = String(losslessBytes: Array(line.losslessBytes.dropLast(found.replacedLength)))
        return (found.replacement.map { kept + $0 }, found.choices)
    }
}

extension Browser {
    /// Nil if it is given up.
    /// - Parameter follow: Is given the line whenever the user has changed it and pauses.
    func ask(_ asked: BrowserQuestion, following follow: ((String) throws -> Void)? = nil) throws -> String? {
        var line: TypedLine = asked.line
        var followed: String = line.text
        question = asked
        defer { question = nil }
        while true {
            question?.line = line
            if let follow, line.text != followed, !Descriptor.standardInput.isReady(within: 0) {
                followed = line.text
                try draw()
                try attempt { try follow(followed) }
            }
            guard let key = try keyOrCancel(), key != .escape else { return nil }
            message = []
            switch key {
            case .enter: return line.text
            case .tab:
                let found: BrowserQuestion.Completion? = try asked.complete?(line.text)
                if let text = found?.line { line = TypedLine(text) }
                message = found?.choices.nonEmpty.map { [StyledText($0.joined(separator: "  "), .dim)] } ?? []
            case .down where follow != nil, .up where follow != nil:
                if line.text != followed { try attempt { try follow?(line.text) } }
                followed = line.text
                moveAmongItems(by: key == .down ? 1 : -1)
            default: line.take(key)
            }
        }
    }

    /// One key answers it.
    func confirm(_ text: String) throws -> Bool {
        message = []
        confirmation = text
        defer { confirmation = nil }
        return [.character("y"), .character("Y")].contains(try keyOrCancel())
    }

    private func keyOrCancel() throws -> Key? {
        do { return try nextKey() } catch let failure as Failure where failure.kind == .cancelled {
            Cancellation.current?.ignoreControlCSoFar()
            return nil
        }
    }
}
