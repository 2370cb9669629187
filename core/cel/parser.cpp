#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "base/text.h"
#include "cel/budget.h"
#include "cel/expression.h"
#include "cel/tokens.h"

namespace schedscope::cel {
namespace {

class Parser {
 public:
  explicit Parser(std::string_view source) : tokens_(tokenize(source)) {}

  Expression whole() {
    Expression result = expression();
    if (peek().sort != Sort::End) unexpected(Reason("Cel.AnOperator"));
    return result;
  }

 private:
  using Form = Expression::Form;
  using Sort = Token::Sort;

  const Token& peek() const { return tokens_[at_]; }

  bool take(std::string_view mark) {
    if (peek().sort != Sort::Mark || peek().text != mark) return false;
    ++at_;
    return true;
  }

  void expect(std::string_view mark) {
    if (!take(mark)) unexpected(Reason::verbatim(quote(mark)));
  }

  [[noreturn]] void unexpected(const Reason& wanted) const {
    const Reason found =
        peek().sort == Sort::End ? Reason("Cel.TheEnd") : Reason::verbatim(quote(peek().text));
    throw Refusal{Reason("Input.Unexpected").with("expected", wanted).with("found", found),
                  peek().offset};
  }

  static void add(Expression& parent, Expression operand) {
    parent.height = std::max(parent.height, operand.height + 1);
    check_depth(parent.height);
    parent.operands.push_back(std::move(operand));
  }

  // Puts `operand` under a new expression, which takes its place.
  static void wrap(Expression& operand, Form form, const Token& token) {
    Expression parent{form, token.offset, std::string(token.text)};
    add(parent, std::move(operand));
    operand = std::move(parent);
  }

  Expression expression() {
    check_depth(++depth_);
    Expression result = logical(Form::Or);
    if (const Token& mark = peek(); take("?")) {
      wrap(result, Form::Conditional, mark);
      add(result, logical(Form::Or));
      expect(":");
      add(result, expression());
    }
    --depth_;
    return result;
  }

  // A chain is one expression, so that its length adds no depth.
  Expression logical(Form form) {
    const auto operand = [&] { return form == Form::Or ? logical(Form::And) : binary(0); };
    const std::string_view mark = form == Form::Or ? "||" : "&&";
    Expression result = operand();
    if (peek().text == mark) wrap(result, form, peek());
    while (take(mark)) add(result, operand());
    return result;
  }

  Expression binary(std::size_t level) {
    constexpr std::string_view kLoosestFirst[] = {"== != < <= > >= in", "+ -", "* / %"};
    if (level == std::size(kLoosestFirst)) return unary();
    Expression result = binary(level + 1);
    while (peek().sort == Sort::Mark && has_word(kLoosestFirst[level], peek().text)) {
      wrap(result, Form::Operator, tokens_[at_++]);
      add(result, binary(level + 1));
    }
    return result;
  }

  Expression unary() {
    const Token& mark = peek();
    int count = 0;
    if (mark.text == "!" || mark.text == "-") {
      while (take(mark.text)) ++count;
    }
    // The least integer has no positive twin, so a literal takes its sign with it.
    if (count == 1 && mark.text == "-" && peek().sort == Sort::Integer) return integer("-");
    Expression result = primary();
    while (take_suffix(result)) {
    }
    if (count % 2 == 1) wrap(result, Form::Operator, mark);
    return result;
  }

  Expression integer(std::string_view sign) {
    const Token& token = tokens_[at_++];
    errno = 0;
    const std::int64_t number = std::strtoll(cat(sign, token.text).c_str(), nullptr,
                                             token.text.starts_with("0x") ? 16 : 10);
    if (errno != 0) throw Refusal{Reason("Cel.IntegerTooLarge"), token.offset};
    return {.offset = token.offset, .value = Value::of_int(number)};
  }

  Expression primary() {
    const Token& token = peek();
    if (token.sort == Sort::Integer) return integer("");
    if (token.sort == Sort::Literal) {
      ++at_;
      return {.offset = token.offset, .value = token.value};
    }
    if (take("(")) {
      Expression inner = expression();
      expect(")");
      return inner;
    }
    if (take("[")) return collection({Form::List, token.offset}, "]");
    if (take("{")) return collection({Form::Map, token.offset}, "}");
    take(".");
    Expression result{Form::Variable, token.offset, std::string(name("Cel.AValue").text)};
    if (!take("(")) return result;
    result.form = Form::Function;
    finish_call(result);
    return result;
  }

  Expression collection(Expression result, std::string_view closer) {
    while (!take(closer)) {
      if (take("?")) throw NotModelled{Reason("CelFeature.OptionalItem")};
      add(result, expression());
      if (result.form == Form::Map) {
        expect(":");
        add(result, expression());
      }
      if (take(",")) continue;
      expect(closer);
      break;
    }
    return result;
  }

  const Token& name(ReasonCode wanted) {
    if (peek().sort != Sort::Name) unexpected(Reason(wanted));
    return tokens_[at_++];
  }

  bool take_suffix(Expression& subject) {
    if (const Token& mark = peek(); take("[")) {
      wrap(subject, Form::Index, mark);
      subject.optional = take("?");
      add(subject, expression());
      expect("]");
      return true;
    }
    if (!take(".")) return false;
    const bool optional = take("?");
    const Token& member = name("Cel.AName");
    if (!optional && take("(")) {
      wrap(subject, Form::Method, member);
      finish_call(subject);
    } else {
      wrap(subject, Form::Member, member);
      subject.optional = optional;
      add(subject, {.offset = member.offset, .value = Value::of_text(member.text)});
    }
    return true;
  }

  void finish_call(Expression& call) {
    if (!take(")")) {
      do {
        add(call, expression());
      } while (take(","));
      expect(")");
    }
    expand_macro(call);
  }

  // Macros look like calls, but do not evaluate their arguments first.
  static void expand_macro(Expression& call) {
    auto& operands = call.operands;
    if (call.form == Form::Function) {
      if (call.name != "has" || operands.size() != 1) return;
      if (operands[0].form != Form::Member || operands[0].optional) {
        throw Refusal{Reason("Cel.HasNeedsMember"), call.offset};
      }
      call = Expression(std::move(operands[0]));
      call.form = Form::Has;
      return;
    }
    const bool on_cel = operands[0].form == Form::Variable && operands[0].name == "cel";
    const bool is_bind = on_cel && call.name == "bind" && operands.size() == 4;
    if (is_bind) call.form = Form::Bind;
    if (operands.size() == 3 && call.name == "all") call.form = Form::All;
    if (operands.size() == 3 && call.name == "exists") call.form = Form::Exists;
    if (operands.size() == 3 && call.name == "exists_one") call.form = Form::ExistsOne;
    if (call.form == Form::Method) return;
    if (operands[1].form != Form::Variable) {
      throw Refusal{Reason("Cel.MacroNeedsName").with("name", call.name), operands[1].offset};
    }
    call.name = operands[1].name;
    operands.erase(operands.begin() + (is_bind ? 0 : 1), operands.begin() + 2);
  }

  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace

Expression parse(std::string_view source) { return Parser(source).whole(); }

}  // namespace schedscope::cel
