package dev.refract.expr;

import dev.refract.expr.Tokens.Token;
import java.util.List;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.SelectItem;

/** Runs JSqlParser over one option's text, on the caller's thread. */
final class Parser {
  private final Source source;
  private final Tokens tokens;
  private final Translator translator;
  private final CCJSqlParser parser;

  Parser(Source source) {
    this.source = source;
    tokens = new Tokens(source);
    translator = new Translator(source, tokens);
    // The last blank keeps the text from being empty, and gives its end a line of its own.
    parser =
        new CCJSqlParser(new StringProvider(tokens.mask() + " ")).withAllowComplexParsing(true);
  }

  Expression expression() {
    return new Expression(source, translator.translate(whole(parser::Expression)));
  }

  List<ListItem> list() {
    return whole(parser::SelectItemsList).stream().map(this::item).toList();
  }

  private interface Rule<T> {
    T parse() throws ParseException;
  }

  private <T> T whole(Rule<T> rule) {
    try {
      T parsed = rule.parse();
      if (parser.getToken(1).kind == CCJSqlParserConstants.EOF) {
        return parsed;
      }
    } catch (ParseException e) {
      // Its message would show the masks, so we word our own below.
    } catch (StackOverflowError e) {
      // Brackets are counted beforehand, but thousands of NOTs in a row nest without them.
      throw source.tooDeep(0);
    }
    throw tokens.unexpected(parser.getToken(1).beginLine);
  }

  private ListItem item(SelectItem<?> item) {
    int first = item.getASTNode().jjtGetFirstToken().beginLine;
    int last = item.getASTNode().jjtGetLastToken().beginLine;
    int at = tokens.startOfLine(first);
    // Without AS, a forgotten comma would rename one field and drop the next.
    if (item.getAlias() != null
        && (!item.getAlias().isUseAs() || item.getExpression() instanceof AllColumns)) {
      throw tokens.unexpected(last);
    }
    if (item.getExpression() instanceof AllColumns star) {
      List<Node.Name> excluded =
          star.getExceptColumns() == null
              ? List.of()
              : star.getExceptColumns().stream()
                  .map(column -> translator.name(column.getFullyQualifiedName()))
                  .toList();
      Node.Name parent =
          star instanceof AllTableColumns nested
              ? translator.name(nested.getTable().getFullyQualifiedName())
              : new Node.Name(at, List.of());
      return new ListItem.Star(new Expression(source, parent), excluded);
    }
    Expression value = new Expression(source, translator.translate(item.getExpression()));
    if (item.getAlias() == null) {
      return new ListItem.Single(value, tokens.textOfLines(first, last), null);
    }
    Token alias = tokens.unmask(item.getAlias().getName());
    if (item.getAlias().getAliasColumns() != null || alias.value().isEmpty()) {
      throw source.mistake(alias.at(), "AS takes one name");
    }
    return new ListItem.Single(value, tokens.textOfLines(first, last), alias.value());
  }
}
