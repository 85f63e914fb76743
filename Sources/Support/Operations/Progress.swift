/// How far some long work has come. The work reports it, and the interface decides whether to show it.
package struct Progress: Sendable {
    package typealias Handler = (Progress) -> Void

    /// Such as `Reading PDFs`.
    package let task: String
    /// From 0 to 1, or nil if the end is not known.
    package let fraction: Double?
    package let detail: String

    package init(_ task: String, done: Int = 0, of total: Int = 0, detail: String = "") {
        self.task = task
        fraction = total > 0 ? (Double(done) / Double(total)).clamped(to: 0...1) : nil
        self.detail = detail
    }
}
