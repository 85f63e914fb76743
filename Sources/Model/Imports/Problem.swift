import Support
import TextTools

/// One entry or file that could not be imported.
package struct Problem: Equatable, Sendable {
    package let source: String
    package let line: Int?
    /// What is wrong and what to do, in whole sentences.
    package let message: String

    package init(source: String, line: Int? = nil, message: String) {
        self.source = source
        self.line = line
        self.message = message
    }

    package init(source: String, line: Int? = nil, _ failure: Failure) {
        let message = "Could not \(failure.action): \(failure.reason). \(failure.remedy)"
        self.init(source: source, line: line, message: message.trimmed)
    }
}
