package struct Page: Equatable, Sendable {
    /// From 1, in file order.
    package let number: Int
    /// What is printed on it, such as `iv`. The number, where the file does not say.
    package let label: String
    package let text: PageText

    package init(number: Int, label: String, text: PageText) {
        self.number = number
        self.label = label
        self.text = text
    }
}
